package dev.mercer.bench.validity;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.io.Tables;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * {@code Tightness TABLE TARGET [TABLE TARGET…]} prints, for each kind of certificate, its mean bound and its model's
 * mean error on the outer folds of a real table, as a Markdown row.
 */
public final class Tightness {
    private static final int FOLDS = 5;

    private Tightness() {}

    public static void main(String[] args) {
        System.out.println("Bound (error) for " + List.of(Basis.values()));
        for (int i = 0; i + 1 < args.length; i += 2) {
            Table table = Tables.read(Path.of(args[i]));
            StringBuilder row = new StringBuilder("| " + Path.of(args[i]).getFileName() + " | " + table.rows() + " |");
            for (Basis basis : Basis.values()) {
                Trainer trainer = Mercer.trainer().target(args[i + 1]).certificate(basis);
                row.append(' ').append(cell(trainer, table)).append(" |");
            }
            System.out.println(row);
        }
    }

    private static String cell(Trainer trainer, Table table) {
        double bound = 0;
        double error = 0;
        try {
            for (Splitter.Split fold :
                    Splitter.folds(Sampling.independent(table.rows()), FOLDS, Purpose.HOLD_OUT.random(1))) {
                Model model = trainer.fit(table.select(fold.kept()));
                bound += ((Certificate.Guarantee) model.certificate()).bound() / FOLDS;
                error += model.certify(table.select(fold.heldOut())).error() / FOLDS;
            }
        } catch (InputException refused) {
            System.err.println(refused.getMessage());
            return "refused";
        }
        return String.format(Locale.ROOT, "%.3g (%.3g)", bound, error);
    }
}
