/** The learning step for certificates that hold out no rows. */
@NullMarked
package dev.mercer.internal.fit.allrows;

import org.jspecify.annotations.NullMarked;
