/** The rows of an .xlsx workbook. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.excel;
