/** Works out each column's type, notation and unit from its cells. */
@NullMarked
package dev.mercer.internal.io.types;

import org.jspecify.annotations.NullMarked;
