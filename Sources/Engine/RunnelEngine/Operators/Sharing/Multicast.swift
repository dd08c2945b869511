extension Publisher {
    /// Feeds one subject, made by `createSubject` when first needed, to which all subscribers attach. Nothing flows
    /// until `connect()`.
    @inlinable
    public func multicast<S: Subject>(_ createSubject: @escaping () -> S) -> Publishers.Multicast<Self, S>
    where S.Output == Output, S.Failure == Failure {
        .init(upstream: self, createSubject: createSubject)
    }

    /// Feeds `subject`, to which all subscribers attach. Nothing flows until `connect()`.
    @inlinable
    public func multicast<S: Subject>(subject: S) -> Publishers.Multicast<Self, S>
    where S.Output == Output, S.Failure == Failure {
        multicast { subject }
    }
}

extension Publishers {
    /// The publisher that `multicast` returns.
    public final class Multicast<Upstream: Publisher, SubjectType: Subject>: ConnectablePublisher
    where Upstream.Output == SubjectType.Output, Upstream.Failure == SubjectType.Failure {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// Makes the subject. It is called once.
        public let createSubject: () -> SubjectType

        private let gate: DeliveryGate = DeliveryGate()
        private var createdSubject: SubjectType?

        /// Creates the publisher from its parts.
        public init(upstream: Upstream, createSubject: @escaping () -> SubjectType) {
            self.upstream = upstream
            self.createSubject = createSubject
        }

        @usableFromInline var subject: SubjectType {
            gate.pass {
                let subject = createdSubject ?? createSubject()
                createdSubject = subject
                return subject
            }
        }

        /// Attaches `subscriber` to the subject.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let subject = subject
            let stage = Stage("Multicast", subscriber)
            // A connection holds the subject weakly, and this publisher may be long gone.
            stage.subscription.handlers.close = { releaseHere(subject) }
            stage.follow(subject) { value in
                stage.emitRequestingExtra(value)
                return .none
            }
        }

        /// Subscribes the subject to the upstream, anew at every call, until the result is cancelled or freed.
        @inlinable
        public func connect() -> any Cancellable {
            upstream.subscribe(subject)
        }
    }
}
