/** The claims that a monitor tests, and the order in which it takes rows. */
@NullMarked
package dev.mercer.internal.watch;

import org.jspecify.annotations.NullMarked;
