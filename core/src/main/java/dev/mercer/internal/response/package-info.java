/** What a model predicts: a quantity or classes. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.response;
