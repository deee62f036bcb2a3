package dev.mercer.internal.loops;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.numeric.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Expressions compiled to a few passes over buffers that stay in the first-level cache. Each pass absorbs the scaling and
 * shifting of its operands, so a Gaussian is one pass.
 */
public final class Program {
    private enum Operation {
        INPUT,
        SUM,
        PRODUCT,
        POWER,
        EXP
    }

    /** scale·(the result of a step) + shift; a constant has no step. */
    public record Value(int step, double scale, double shift) {
        public static Value constant(double value) {
            return new Value(-1, 0, value);
        }

        boolean isConstant() {
            return step < 0;
        }

        Value affine(double factor, double addend) {
            return factor == 0 ? constant(addend) : new Value(step, factor * scale, factor * shift + addend);
        }
    }

    /** @param parameter an input's number, or a power's exponent */
    private record Step(Operation operation, Value left, Value right, double parameter) {}

    /** Fills a buffer with one of the program's inputs. */
    @FunctionalInterface
    public interface Inputs<A> {
        void fill(int input, A buffer);
    }

    private final Step[] steps;
    private final int[] bufferOfStep;
    private final int buffers;

    private Program(List<Step> steps) {
        this.steps = steps.toArray(new Step[0]);
        bufferOfStep = new int[steps.size()];
        int[] lastUse = new int[steps.size()];
        for (int s = 0; s < steps.size(); s++) {
            for (int operand : operands(s)) {
                lastUse[operand] = s;
            }
        }
        Deque<Integer> free = new ArrayDeque<>();
        int count = 0;
        for (int s = 0; s < steps.size(); s++) {
            for (int operand : operands(s)) {
                if (lastUse[operand] == s) {
                    free.push(bufferOfStep[operand]);
                }
            }
            bufferOfStep[s] = free.isEmpty() ? count++ : free.pop();
        }
        buffers = count;
    }

    private int[] operands(int step) {
        int left = steps[step].left.step;
        int right = steps[step].right.step;
        return Arrays.copyOf(new int[] {left, right}, left < 0 ? 0 : left == right ? 1 : 2);
    }

    /** The scratch that {@link #run} needs. */
    public <A> List<A> allocate(Loops<A> loops, int length) {
        List<A> scratch = new ArrayList<>();
        for (int b = 0; b < buffers; b++) {
            scratch.add(loops.allocate(length));
        }
        return scratch;
    }

    /** The passes that it makes, inputs aside: a measure of its cost. */
    public int passes() {
        return Indices.count(steps.length, s -> steps[s].operation != Operation.INPUT);
    }

    /** Computes {@code length} cells, and returns the buffer of {@code scratch} that holds them. */
    public <A> A run(Loops<A> loops, Inputs<A> inputs, List<A> scratch, int length) {
        for (int s = 0; s < steps.length; s++) {
            Step step = steps[s];
            A out = scratch.get(bufferOfStep[s]);
            if (step.operation == Operation.INPUT) {
                inputs.fill((int) step.parameter, out);
                continue;
            }
            Value p = step.left;
            Value q = step.right;
            A x = scratch.get(bufferOfStep[p.step]);
            A y = scratch.get(bufferOfStep[q.step]);
            switch (step.operation) {
                case SUM -> loops.sum(x, p.scale, y, q.scale, p.shift + q.shift, out, length);
                case PRODUCT -> loops.product(x, p.scale, p.shift, y, q.scale, q.shift, out, length);
                case POWER -> loops.power(x, p.scale, p.shift, step.parameter, out, length);
                default -> loops.exp(x, p.scale, p.shift, out, length);
            }
        }
        return scratch.get(bufferOfStep[steps.length - 1]);
    }

    /** Collects a program's steps, folding constants as it goes. */
    public static final class Builder {
        private static final Value NONE = Value.constant(0);
        private static final int LARGEST_EXPANDED_POWER = 64;

        private final List<Step> steps = new ArrayList<>();

        /** Input {@code number}, plus {@code shift}. */
        public Value input(int number, double shift) {
            return emit(Operation.INPUT, NONE, NONE, number).affine(1, shift);
        }

        public Value plus(Value left, Value right) {
            if (left.isConstant() || right.isConstant() || left.step == right.step) {
                return new Value(Math.max(left.step, right.step), left.scale + right.scale, left.shift + right.shift);
            }
            return emit(Operation.SUM, left, right, 0);
        }

        public Value times(Value left, Value right) {
            if (left.isConstant()) {
                return right.affine(left.shift, 0);
            }
            return right.isConstant() ? left.affine(right.shift, 0) : emit(Operation.PRODUCT, left, right, 0);
        }

        /** The value of {@code expression} at {@code distance}. */
        public Value apply(Expression expression, Value distance) {
            return apply(expression, distance, new IdentityHashMap<>());
        }

        private Value apply(Expression expression, Value distance, IdentityHashMap<Expression, Value> known) {
            Value value = known.get(expression);
            if (value != null) {
                return value;
            }
            if (expression instanceof Expression.Constant constant) {
                value = Value.constant(constant.value());
            } else if (expression instanceof Expression.Plus plus) {
                value = plus(apply(plus.left(), distance, known), apply(plus.right(), distance, known));
            } else if (expression instanceof Expression.Times times) {
                value = times(apply(times.left(), distance, known), apply(times.right(), distance, known));
            } else if (expression instanceof Expression.Exp exp) {
                Value x = apply(exp.argument(), distance, known);
                value = x.isConstant() ? Value.constant(Math.exp(x.shift)) : emit(Operation.EXP, x, x, 0);
            } else if (expression instanceof Expression.Power power) {
                value = power(apply(power.base(), distance, known), power.exponent());
            } else {
                value = distance;
            }
            known.put(expression, value);
            return value;
        }

        private Value power(Value base, double exponent) {
            if (base.isConstant() || exponent == 0) {
                return Value.constant(Math.pow(base.shift, exponent));
            } else if (exponent == 1) {
                return base;
            }
            boolean halves = 2 * exponent == Math.rint(2 * exponent) && Math.abs(exponent) <= LARGEST_EXPANDED_POWER;
            if (!halves || exponent == 0.5 || exponent == -1) {
                return emit(Operation.POWER, base, base, exponent);
            } else if (exponent < 0) {
                return power(power(base, -exponent), -1);
            } else if (exponent % 2 == 0) {
                Value half = power(base, exponent / 2);
                return times(half, half);
            }
            return times(power(base, exponent - 1), base);
        }

        private Value emit(Operation operation, Value left, Value right, double parameter) {
            steps.add(new Step(operation, left, right, parameter));
            return new Value(steps.size() - 1, 1, 0);
        }

        /** The program that computes {@code result}. It has at least one input. */
        public Program build(Value result) {
            if (result.step != steps.size() - 1 || result.scale != 1 || result.shift != 0) {
                int step = Math.max(result.step, 0);
                emit(Operation.SUM, new Value(step, result.scale, result.shift), new Value(step, 0, 0), 0);
            }
            return new Program(steps);
        }
    }
}
