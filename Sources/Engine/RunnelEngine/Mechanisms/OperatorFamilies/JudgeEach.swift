/// What an operator decides about one value.
@usableFromInline
enum Verdict<Output> {
    case emit(Output)
    /// Discards the value and asks for another in its place.
    case skip
    /// Emits the value, then finishes.
    case emitLast(Output)
    case finish
}

extension Publisher {
    /// The family of operators that judge each value alone and may end the stream early, such as `tryMap` and `prefix`.
    ///
    /// It is a plain ``Stage``. `judge` runs on the upstream's thread, one value at a time.
    @inlinable
    func judgeEach<S: Subscriber>(
        _ name: StaticString,
        into subscriber: S,
        emptyRequest: EmptyRequest = .traps,
        judge: @escaping (Output) throws(Failure) -> Verdict<S.Input>
    ) where S.Failure == Failure {
        let stage = Stage(name, subscriber, emptyRequest: emptyRequest)
        stage.follow(self) { input in
            do throws(Failure) {
                switch try judge(input) {
                case .emit(let output):
                    return stage.downstream.receive(output)
                case .skip:
                    return .max(1)
                case .emitLast(let output):
                    defer { stage.complete(.finished) }
                    return stage.downstream.receive(output)
                case .finish:
                    stage.complete(.finished)
                }
            } catch {
                stage.complete(.failure(error))
            }
            return .none
        }
    }

    /// This publisher with any error allowed, so that a throwing operator can share the mechanism of its twin.
    @inlinable var throwing: Publishers.MapError<Self, any Error> {
        Publishers.MapError(upstream: self) { $0 }
    }
}
