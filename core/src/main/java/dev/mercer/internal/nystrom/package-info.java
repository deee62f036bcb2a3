/** Ridge regression on a few of the rows as centres. */
@NullMarked
package dev.mercer.internal.nystrom;

import org.jspecify.annotations.NullMarked;
