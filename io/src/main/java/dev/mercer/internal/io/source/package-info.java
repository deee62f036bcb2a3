/** What every format is given and gives back: the request, the limits on a file, and its untyped rows. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.source;
