/** What a model predicts: a quantity or classes. */
@NullMarked
package dev.mercer.internal.response;

import org.jspecify.annotations.NullMarked;
