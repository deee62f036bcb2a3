/** How one cell spells a number, a date, a unit or the lack of a value. */
@NullMarked
package dev.mercer.internal.io.cells;

import org.jspecify.annotations.NullMarked;
