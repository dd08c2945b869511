#if os(Linux)
import Glibc

/// The virtual dates of the files that simulations have written. The files themselves keep their real ones.
///
/// A folder's date is virtual only until its contents change.
final class FileDates {
    private struct File: Hashable {
        let device: dev_t
        let number: ino_t

        init(_ status: stat) {
            (device, number) = (status.st_dev, status.st_ino)
        }
    }

    private var dates: [File: (real: Span, virtual: Span)] = [:]

    /// Gives the file the virtual date. A file that is only being closed may not have changed, so it counts only if its
    /// real date is new.
    func didWrite(_ status: stat, isCertain: Bool) {
        let (file, real) = (File(status), Span(status.st_mtim))
        var now = timespec()
        clock_gettime(CLOCK_REALTIME, &now)
        guard isCertain || dates[file]?.real != real && (0..<Span.second).contains(Span(now) - real) else { return }
        simulator.clock.countReading()
        dates[file] = (real, simulator.clock.since1970)
    }

    /// A date that was set on purpose, or by a write outside, stays as it is.
    func redate(_ status: inout stat) {
        guard let date = dates[File(status)], date.real == Span(status.st_mtim) else { return }
        (status.st_mtim, status.st_ctim) = (timespec(date.virtual), timespec(date.virtual))
    }
}
#endif
