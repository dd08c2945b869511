/// Whether a reducing operator knows its result.
@usableFromInline
enum Decision {
    case undecided, decided
}

extension Publisher {
    /// The mechanism behind operators that turn a whole stream into at most one value.
    ///
    /// It reads the upstream without limit until that finishes or `step` has decided. The `result` and the finish then
    /// wait for the subscriber's first request.
    @inlinable
    func fold<S: Subscriber>(
        _ name: StaticString,
        into subscriber: S,
        step: @escaping (Output) throws(Failure) -> Decision,
        result: @escaping () -> S.Input?
    ) where S.Failure == Failure {
        let stage = Stage(name, AnySubscriber(subscriber), emptyRequest: .traps)
        let inlet = Inlet(.child, of: stage.link)
        let decision = Cell(Decision.undecided)
        let isReady = Cell(false)

        func deliverIfWanted() {
            guard isReady.value, stage.link.take() else { return }
            isReady.value = false
            if let output = result() { stage.emit(output) }
            stage.complete(.finished)
        }

        func conclude() {
            decision.value = .decided
            inlet.cancel()
            stage.start()  // The deciding value may have come before the upstream's subscription.
            stage.serially {
                isReady.value = true
                deliverIfWanted()
            }
        }

        stage.whenRequested(deliverIfWanted)
        stage.subscribe(to: self, through: inlet, asking: .unlimited) { input in
            do throws(Failure) {
                if decision.value == .undecided, try step(input) == .decided, decision.value == .undecided {
                    conclude()
                }
            } catch {
                stage.complete(.failure(error))
            }
            return .none
        } completion: { completion in
            if case .finished = completion { conclude() } else { stage.complete(completion) }
        }
    }
}
