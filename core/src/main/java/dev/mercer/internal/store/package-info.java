/** Model files and monitors' states: their bytes, their stored names, their migrations, and writing them safely. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.store;
