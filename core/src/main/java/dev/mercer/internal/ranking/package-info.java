/** One class against the rest: how its probability ranks rows, and where to flag them. */
@NullMarked
package dev.mercer.internal.ranking;

import org.jspecify.annotations.NullMarked;
