package dev.mercer.tuning;

import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.solver.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of tuning: kernels, each with its penalty and its weight in the stack. Whatever weight is left, up to 1,
 * goes to the target's mean. It can be fitted again on other rows with the same encoding.
 */
public record Recipe(List<Member> members) {
    /**
     * One kernel of the stack.
     *
     * @param noise λ times the number of rows, which is what stays the same as rows are added
     * @param link present if the kernel is fitted to the target on a logarithmic scale
     */
    public record Member(double weight, Kernel kernel, double noise, Optional<Link> link) {
        public Member {
            if (!(weight >= 0 && weight <= 1 && noise >= 0 && Double.isFinite(noise))) {
                throw new InputException("a kernel needs a weight from 0 to 1 and a finite λ of 0 or more, got "
                        + weight + " and " + noise);
            }
        }

        /** The targets on the scale that this member fits. */
        public Matrix scaled(Matrix targets) {
            return Link.scaled(link, targets);
        }

        /** Outputs on that scale, back in the target's units. */
        public Matrix unscaled(Matrix outputs) {
            return link.isPresent() ? link.get().backward(outputs) : outputs;
        }

        public Member withWeight(double other) {
            return new Member(other, kernel, noise, link);
        }

        /** The kernel in words. */
        public String name() {
            return kernel.name() + (link.isPresent() ? ", on a log scale" : "");
        }
    }

    public Recipe {
        members = List.copyOf(members);
    }

    /** One kernel alone. */
    public static Recipe of(Kernel kernel, double noise) {
        return new Recipe(List.of(new Member(1, kernel, noise, Optional.empty())));
    }

    /** The stack's outputs for some rows, from each member's and the mean's outputs for them in the target's units. */
    public Matrix blend(List<Matrix> parts, Matrix guesses) {
        Matrix sum = guesses.copy();
        for (int m = 0; m < members.size(); m++) {
            sum.add(members.get(m).weight, parts.get(m).minus(guesses));
        }
        return sum;
    }

    /** Joins the members' fits, each on its own scale, and the targets' means into one predictor. */
    public Predictor assemble(List<? extends Predictor> fits, double[] means) {
        List<Stack.Member> parts = new ArrayList<>();
        double left = 1;
        for (int m = 0; m < members.size(); m++) {
            Member member = members.get(m);
            parts.add(new Stack.Member(
                    member.weight, member.link.isPresent() ? new Linked(fits.get(m), member.link.get()) : fits.get(m)));
            left -= member.weight;
        }
        if (parts.size() == 1 && left == 0) {
            return parts.get(0).predictor();
        }
        double rest = left;
        return new Stack(
                parts, Arrays.stream(means).mapToObj(mean -> rest * mean).toList());
    }
}
