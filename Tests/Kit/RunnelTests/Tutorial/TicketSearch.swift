// The screen that docs/observation.md builds.

import Observation
import Runnel

struct Ticket: Identifiable, Equatable {
    let id: Int
    let title: String
}

protocol Tracker: Sendable {
    func search(_ text: String) async throws -> [Ticket]
    func close(_ id: Ticket.ID) async throws
}

@available(iOS 17, macOS 14, *)
@MainActor
@Observable
final class TicketSearchModel {
    let search: Loadable<[Ticket]>.Loader<String>
    let close: Command<Ticket.ID, Void>
    private(set) var notice = ""

    init(tracker: some Tracker) {
        search = Loadable.Loader("", debounce: .milliseconds(300), idleWhen: \.isEmpty) {
            try await tracker.search($0)
        }
        close = Command(whileRunning: .concurrent, outlivesOwner: true) { try await tracker.close($0) }
    }

    var rows: [String] {
        (search.state.value ?? []).map { close.runningInputs.contains($0.id) ? "\($0.title) (closing…)" : $0.title }
    }

    func closeTicket(_ id: Ticket.ID) async {
        do {
            try await close.run(id)
            notice = "Closed #\(id)."
            search.reload()
        } catch is CancellationError {
            // The screen has gone. The ticket is closed all the same.
        } catch {
            notice = error.localizedDescription
        }
    }
}

@available(iOS 17, macOS 14, *)
@MainActor
final class TicketSearchView {
    let entry = FakeEntry()
    let closeTaps = PassthroughSubject<Ticket.ID, Never>()
    var rows: [String] = []
    var notice = ""
    private let bag = CancellableBag()

    init(model: TicketSearchModel) {
        entry.text.bind(to: model, \.search.input).store(in: bag)
        model.publisher(observing: \.rows).bind(to: self, \.rows).store(in: bag)
        model.publisher(observing: \.notice).bind(to: self, \.notice).store(in: bag)
        closeTaps.bind(to: self) { view, id in
            Task { await model.closeTicket(id) }.store(in: view.bag)
        }
        .store(in: bag)
    }
}
