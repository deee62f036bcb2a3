/** Works out what cells spell, and from that each column's type, notation and unit. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.types;
