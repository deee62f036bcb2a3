package dev.mercer.theory.covering;

/** A sup-norm cover whose centres lie in the class itself, as Cucker and Smale's theorems require. */
public interface CentredCover extends SupCover {
    @Override
    default CentredCover centred() {
        return this;
    }
}
