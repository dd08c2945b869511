#if GTK
import Foundation
import RunnelGTKProbe
import XCTest

/// Nothing here polls: a wait that woke the loop would hide a loop that fails to wake itself.
final class MainLoopTests: WidgetTestCase {
    private final class Callback: Sendable {
        let run: @Sendable () -> Void

        init(_ run: @escaping @Sendable () -> Void) { self.run = run }

        var retained: gpointer { Unmanaged.passRetained(self).toOpaque() }

        static let once: GSourceFunc = { data in
            Unmanaged<Callback>.fromOpaque(data!).takeRetainedValue().run()
            return 0
        }
    }

    private var expectations: [XCTestExpectation] = []

    private func onMainThread(_ name: String) -> Callback {
        let done = XCTestExpectation(description: name)
        expectations.append(done)
        return Callback {
            XCTAssertTrue(Thread.isMainThread, name)
            done.fulfill()
        }
    }

    @MainActor
    func testEveryKindOfWorkRunsOnTheMainThread() async {
        let work = ["GLib timeout", "GLib idle", "queue", "task", "timer"].map(onMainThread)
        g_timeout_add(30, Callback.once, work[0].retained)
        DispatchQueue.global().asyncAfter(deadline: .now() + 0.06) { g_idle_add(Callback.once, work[1].retained) }
        DispatchQueue.main.asyncAfter(deadline: .now() + 0.01) { work[2].run() }
        Task { work[3].run() }
        DispatchQueue.main.async {
            _ = Timer.scheduledTimer(withTimeInterval: 0.02, repeats: false) { _ in work[4].run() }
        }
        await waitForAll()
    }

    @MainActor
    func testAGLibSourceWakesASleepingLoop() async {
        let pipes = (0..<80).map { _ in Pipe() }
        for pipe in pipes {
            let channel = g_io_channel_unix_new(pipe.fileHandleForReading.fileDescriptor)
            g_io_add_watch(channel, G_IO_IN, { _, _, data in Callback.once(data) }, onMainThread("pipe").retained)
            g_io_channel_unref(channel)
        }
        DispatchQueue.global().asyncAfter(deadline: .now() + 0.05) {
            for pipe in pipes.reversed() { pipe.fileHandleForWriting.write(Data([1])) }
        }
        await waitForAll()
        withExtendedLifetime(pipes) {}
    }

    @MainActor
    func testABusyMainQueueDoesNotStarveGLib() async {
        var hasFired = false
        let fired = Callback { MainActor.assumeIsolated { hasFired = true } }
        g_timeout_add(10, Callback.once, fired.retained)
        let deadline = ContinuousClock.now + .seconds(20)
        while !hasFired, ContinuousClock.now < deadline { await Task.yield() }
        XCTAssertTrue(hasFired)
    }

    @MainActor
    private func waitForAll() async {
        let result = await XCTWaiter.fulfillment(of: expectations, timeout: 20)
        XCTAssertEqual(result, .completed)
    }
}
#endif
