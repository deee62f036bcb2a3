/** Works out what cells spell, and from that each column's type, notation and unit. */
@NullMarked
package dev.mercer.internal.io.types;

import org.jspecify.annotations.NullMarked;
