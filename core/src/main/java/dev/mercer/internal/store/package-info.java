/** Files that hold records: their bytes, their stored names, their migrations, and writing them safely. */
@NullMarked
package dev.mercer.internal.store;

import org.jspecify.annotations.NullMarked;
