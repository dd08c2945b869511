import RunnelContract
import RunnelOperators
import Testing

@Suite(.enabled(if: Contract.isCheckable)) struct ContractTests {
    @Test func create() throws {
        try Contract.check { rig in
            AnyPublisher<Contract.Item, Contract.Fault>.create { producer in
                rig.source().sink(receiveCompletion: producer.send(completion:), receiveValue: producer.send(_:))
            }
        }
    }

    @Test func withLatestFrom() throws {
        try Contract.check { rig in rig.source().withLatestFrom(rig.source()) }
    }

    @Test func flatMapLatest() throws {
        try Contract.check { rig in rig.source().flatMapLatest { _ in rig.source() } }
    }

    @Test(arguments: [0, 2]) func shareReplay(count: Int) throws {
        try Contract.check { rig in rig.source().share(replay: count) }
    }

    @Test(arguments: [Publishers.ShareScope.whileSubscribed, .stayingConnected])
    func shareReplay(scope: Publishers.ShareScope) throws {
        try Contract.check { rig in rig.source().share(replay: 2, scope: scope) }
    }

    @Test func flatMapFirst() throws {
        try Contract.check { rig in rig.source().flatMapFirst { _ in rig.source() } }
    }

    @Test func amb() throws {
        try Contract.check { rig in rig.source().amb(rig.source()) }
    }

    @Test func interval() throws {
        try Contract.check { rig in AnyPublisher.interval(.seconds(1), scheduler: rig.scheduler) }
    }

    @Test func retryWithBackoff() throws {
        try Contract.check { rig in rig.source().retry(2, backoff: .constant(.seconds(1)), scheduler: rig.scheduler) }
    }

    @Test func materialize() throws {
        try Contract.check { rig in rig.source().materialize() }
    }

    @Test func dematerialize() throws {
        try Contract.check { rig in
            rig.infallibleSource().map(PublisherEvent<Contract.Item, Contract.Fault>.value).dematerialize()
        }
    }

    @Test func pairwise() throws {
        try Contract.check { rig in rig.source().pairwise() }
    }

    @Test func merge() throws {
        try Contract.check { rig in [rig.source(), rig.source(), rig.source()].mergeAll() }
    }

    @Test func combineLatest() throws {
        try Contract.check { rig in [rig.source(), rig.source(), rig.source()].combineLatestAll() }
    }

    @Test func zip() throws {
        try Contract.check { rig in [rig.source(), rig.source(), rig.source()].zipAll() }
    }
}
