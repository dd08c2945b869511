extension Sequence {
    /// Publishes the elements as they are asked for, and finishes.
    @inlinable
    public var publisher: Publishers.Sequence<Self, Never> {
        .init(sequence: self)
    }
}

extension Publishers {
    /// Publishes the elements of a sequence. It reads one ahead, so the finish needs no further demand.
    public struct Sequence<Elements: Swift.Sequence, Failure: Error>: Publisher {
        /// The values that it publishes.
        public typealias Output = Elements.Element

        /// The elements. Each subscriber gets an iterator of its own.
        public let sequence: Elements

        /// Creates the publisher from its parts.
        @inlinable
        public init(sequence: Elements) {
            self.sequence = sequence
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            subscriber.receive(contentsOf: sequence, then: .finished, from: "Sequence")
        }
    }
}

extension Publishers.Sequence: Equatable where Elements: Equatable {}

extension Subscriber {
    /// Sends `elements` as they are asked for. Until it ends, the subscription describes itself as they do.
    @inlinable
    func receive<Elements: Sequence>(
        contentsOf elements: Elements, then completion: Subscribers.Completion<Failure>, from name: StaticString
    ) where Elements.Element == Input {
        let iterator = SerialState(elements.makeIterator())
        let next = SerialState(iterator.value.next())
        guard next.value != nil else { return receiveOnly(completion: completion) }

        let stage = Stage(name, self)
        stage.subscription.handlers.describe = { String(describing: elements) }
        stage.whenRequested {
            while let element = next.value, stage.subscription.takeDemand() {
                next.value = iterator.value.next()
                stage.emit(element)
            }
            if next.value == nil { stage.complete(completion) }
        }
        stage.start()
    }
}
