import Combine
import RunnelTesting
import Testing

/// Everyday code that is sound on Apple's Combine, though it looks as if it would leak or loop.
struct ViewModelIdiomTests {
    private final class Model: ObservableObject {
        @Published var page = 5
        @Published var limit = 9
        let events = PassthroughSubject<Int, Never>()
        var bag = Set<AnyCancellable>()
    }

    @Test func handleEventsDoesNotKeepItsUpstreamPublisher() throws {
        try withLeakCheck { leaks in
            let model = leaks.track(Model())
            Deferred { model.events }.handleEvents().sink { _ in }.store(in: &model.bag)
        }
    }

    @Test func combineLatestDoesNotHearWhatItsOwnSubscriberFeedsBack() {
        let model = Model()
        var heard: [[Int]] = []
        let token = model.$page.combineLatest(model.$limit).dropFirst().sink {
            heard.append([$0, $1])
            model.page = min($0, $1)
        }
        model.limit = 2
        #expect(heard == [[5, 2]])
        model.limit = 7
        #expect(heard == [[5, 2], [2, 7]])
        token.cancel()
    }

    @Test func feedbackIntoCombineLatestSettlesUnderLimitedDemand() {
        let model = Model()
        let recorder = model.$page.combineLatest(model.$limit).flatMap(maxPublishers: .max(1)) { page, limit in
            model.page = min(page, limit)
            return Just(model.page)
        }.record()
        model.limit = 2
        #expect(recorder.values.last == 2)
        #expect(recorder.values.count <= 3)
    }

    @Test func aNegativeNumberOfRetriesHasNoLimit() {
        for retries in [-1, .min] {
            var attempts = 0
            let flaky = Deferred {
                attempts += 1
                return Result<Int, Fault>.Publisher(attempts < 50 ? .failure(.boom) : .success(attempts))
            }
            #expect(events(of: flaky.retry(retries)) == "50 |")
        }
    }

    @Test func aBufferLetsALoopReadObjectWillChange() async {
        let model = Model()
        var changes = model.objectWillChange.buffer(size: 1, prefetch: .byRequest, whenFull: .dropOldest)
            .values.makeAsyncIterator()
        for _ in 0..<2 {
            model.page = 1
            model.page = 2
            #expect(await changes.next() != nil)
        }
    }
}
