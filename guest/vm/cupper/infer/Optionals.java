package cupper.infer;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The operations of Optional that take a function. */
final class Optionals {
    private Optionals() { }

    static void ifPresent(Optional<Object> optional, Consumer<Object> action) {
        if (optional.isPresent()) action.accept(optional.get());
    }

    static void ifPresentOrElse(Optional<Object> optional, Consumer<Object> action, Runnable otherwise) {
        if (optional.isPresent()) {
            action.accept(optional.get());
        } else {
            otherwise.run();
        }
    }

    static Object filter(Optional<Object> optional, Predicate<Object> test) {
        Objects.requireNonNull(test);
        return !optional.isPresent() || test.test(optional.get()) ? optional : Optional.empty();
    }

    static Object map(Optional<Object> optional, Function<Object, Object> mapper) {
        Objects.requireNonNull(mapper);
        return optional.isPresent() ? Optional.ofNullable(mapper.apply(optional.get())) : Optional.empty();
    }

    static Object flatMap(Optional<Object> optional, Function<Object, Optional<?>> mapper) {
        Objects.requireNonNull(mapper);
        return optional.isPresent() ? Objects.requireNonNull(mapper.apply(optional.get())) : Optional.empty();
    }

    static Object or(Optional<Object> optional, Supplier<Optional<?>> otherwise) {
        Objects.requireNonNull(otherwise);
        return optional.isPresent() ? optional : Objects.requireNonNull(otherwise.get());
    }

    static Object orElse(Optional<Object> optional, Object otherwise) {
        return optional.isPresent() ? optional.get() : otherwise;
    }

    static Object orElseGet(Optional<Object> optional, Supplier<Object> otherwise) {
        return optional.isPresent() ? optional.get() : otherwise.get();
    }

    static Object orElseThrow(Optional<Object> optional, Supplier<Throwable> failure) throws Throwable {
        if (optional.isPresent()) return optional.get();
        throw failure.get();
    }
}
