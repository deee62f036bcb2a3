import dev.mercer.io.Tables;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Predictions;
import dev.mercer.table.Table;
import java.nio.file.Path;

/** Fits the strength of concrete from the table that the first argument names, saves the model, and uses it. */
public final class Concrete {
    private Concrete() {}

    public static void main(String[] args) {
        Table rows = Tables.read(Path.of(args[0]));
        Model model = Mercer.trainer().target("strength_mpa").fit(rows);
        System.out.println(model.certificate());
        model.save(Path.of("concrete.mercer"));

        Predictions p = Model.load(Path.of("concrete.mercer")).predict(rows);
        System.out.printf("%.1f, between %.1f and %.1f%n", p.value(0), p.lower(0), p.upper(0));
    }
}
