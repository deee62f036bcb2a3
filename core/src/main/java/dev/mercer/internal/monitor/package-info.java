/** What a monitor keeps between batches. */
@NullMarked
package dev.mercer.internal.monitor;

import org.jspecify.annotations.NullMarked;
