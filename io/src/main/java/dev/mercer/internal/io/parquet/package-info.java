/** The rows of Parquet files and folders. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.parquet;
