import Foundation
import Runnel
import ShowcaseOptions
import ShowcaseTerminalUI

/// One app in the terminal.
@MainActor
struct Tab {
    /// How the screen stands, for printing it once.
    enum Outcome: Equatable {
        case pending
        case success
        case failure(String)
    }

    let title: String
    let screen: Screen
    /// Asked after each change of the view model, until it is no longer pending.
    let outcome: () -> Outcome

    /// How to make each app's tab, by its command.
    static let makers: KeyValuePairs<String, @MainActor (Invocation) -> Tab> = [
        WeatherOptions.command: { .weather($0.options()) },
        SquadOptions.command: { .squad($0.options()) },
        FeedOptions.command: { .feed($0.options()) },
        LoginOptions.command: { .login($0.options()) },
        TickerOptions.command: { .ticker($0.options(), isPrinting: !$0.isInteractive) },
    ]
}

extension Tab.Outcome {
    init<Value>(_ state: Loadable<Value>) {
        switch state {
        case .loading: self = .pending
        case .idle, .loaded: self = .success
        case .failed(let error, _): self = .failure(error.localizedDescription)
        }
    }
}
