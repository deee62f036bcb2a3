/** The rows of an .xlsx workbook. */
@NullMarked
package dev.mercer.internal.io.excel;

import org.jspecify.annotations.NullMarked;
