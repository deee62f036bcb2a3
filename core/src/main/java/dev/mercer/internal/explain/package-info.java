/** How a model's predictions depend on each column. */
@NullMarked
package dev.mercer.internal.explain;

import org.jspecify.annotations.NullMarked;
