/** The rows of Parquet files and folders. */
@NullMarked
package dev.mercer.internal.io.parquet;

import org.jspecify.annotations.NullMarked;
