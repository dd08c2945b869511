import Foundation
import RunnelNavigation
import RunnelQuery
import ShowcaseSupport

/// What Tracker starts with: its server, a link to open, and the files that remember the place and the data.
public struct TrackerLaunch: Sendable {
    public var makeService: @MainActor () -> any TrackerService = { SampleTracker() }
    public var link: String?
    public var stateFile: URL?
    /// A file for the data. Failing that, each server has its own in `dataFolder`. With neither, nothing is kept.
    public var dataFile: URL?
    public var dataFolder: URL?
    public var isOnline: Bool = true
    /// Whether there is a user to dismiss an alert.
    public var isInteractive: Bool = true

    public init() {}

    /// Makes the app. A bad link or file does not stop it: the error is passed to `log`, and shown in an alert.
    @available(iOS 17, macOS 14, *)
    @MainActor
    public func start(log: @escaping @MainActor (any Error) -> Void = { _ in }) -> TrackerModel {
        let service = makeService()
        // The data is opened before there is a screen to show an alert on.
        let problems = CurrentValueSubject<[String], Never>([])
        let file = (dataFile ?? dataFolder?.appendingPathComponent("\(service.id).sqlite")).map { url in
            DataFile(url: url) { error in
                // Each cache reports the same error for the shared file, so it is shown once. Expired data is not
                // shown, since it only costs a request.
                guard error.reason != .expired, !problems.value.contains(error.description) else { return }
                problems.value.append(error.description)
            }
        }
        let model = TrackerModel(service: service, file: file, isOnline: isOnline)
        let report: @MainActor (any Error) -> Void = { [weak router = model.router] error in
            log(error)
            if isInteractive { router?.top.navigator.alert(error.localizedDescription) }
        }
        do {
            if let link { try model.router.open(link) }
        } catch {
            report(error)
        }
        if let stateFile { StateFile(stateFile, report: report).keep(model.router)?.store(in: model.bag) }
        for problem in problems.value { report(Problem(problem)) }
        problems.dropFirst().compactMap(\.last).sink { report(Problem($0)) }.store(in: model.bag)
        return model
    }
}
