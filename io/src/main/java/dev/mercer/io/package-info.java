/** Table files in, and predictions and exported models out. */
@NullMarked
package dev.mercer.io;

import org.jspecify.annotations.NullMarked;
