/** The learning step for certificates that hold out no rows. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.fit.allrows;
