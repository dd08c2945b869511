/// Whether a reducing operator knows its result.
@usableFromInline
enum Decision {
    case undecided, decided
}

extension Publisher {
    /// The family of operators that turn a whole stream into at most one value, such as `reduce` and `first`.
    ///
    /// It is a ``Stage`` that reads the upstream without limit, on the upstream's thread, until that finishes or `step`
    /// has decided. The result, if any, and the finish then wait inside the gate for a request.
    @inlinable
    func reduceToOne<S: Subscriber>(
        _ name: StaticString,
        into subscriber: S,
        from initial: S.Input? = nil,
        step: @escaping (_ result: SerialState<S.Input?>, Output) throws(Failure) -> Decision
    ) where S.Failure == Failure {
        let stage = Stage(name, subscriber, emptyRequest: .traps)
        let slot = stage.addSlot(.child)
        let result = SerialState(initial)
        let decision = SerialState(Decision.undecided)
        let isReady = SerialState(false)

        func deliverIfWanted() {
            guard isReady.value, stage.subscription.takeDemand() else { return }
            isReady.value = false
            if let output = result.value { stage.emit(output) }
            stage.complete(.finished)
        }

        func conclude() {
            decision.value = .decided
            slot.cancel()
            stage.start()  // The deciding value may have come before the upstream's subscription.
            stage.serially {
                isReady.value = true
                deliverIfWanted()
            }
        }

        stage.whenRequested(deliverIfWanted)
        stage.subscribe(to: self, through: slot, asking: .unlimited) { input in
            do throws(Failure) {
                if decision.value == .undecided, try step(result, input) == .decided, decision.value == .undecided {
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
