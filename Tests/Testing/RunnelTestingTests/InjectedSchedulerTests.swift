import RunnelTesting
import Testing

@MainActor
final class Toast: ObservableObject {
    @Published private(set) var isVisible = true

    init(scheduler: AnyScheduler = .main) {
        Just(false).delay(for: .seconds(3), scheduler: scheduler).assign(to: &$isVisible)
    }
}

@MainActor
@Test func aViewModelRunsOnTheSchedulerThatItIsGiven() {
    let scheduler = TestScheduler()
    let toast = Toast(scheduler: AnyScheduler(scheduler))
    scheduler.advance(by: .milliseconds(2_999))
    #expect(toast.isVisible)
    scheduler.advance(by: .milliseconds(1))
    #expect(!toast.isVisible)
}
