/// One piece of work, in either of the forms that the kit's state types accept.
@MainActor
enum Request<Output> {
    case stream(AnyPublisher<Output, any Error>)
    case task(@MainActor () async throws -> Output)

    static func publisher<P: Publisher>(_ publisher: P) -> Request where P.Output == Output {
        .stream(publisher.eraseFailure())
    }
}
