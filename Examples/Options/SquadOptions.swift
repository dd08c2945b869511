import Runnel
import ShowcaseSquad

package struct SquadOptions: AppOptions {
    package static let command: String = "squad"
    package static let help: String = """
        [--source FILE|URL] [--search TEXT] [--filter NAME] [--sort file|name|number]
        A football squad.
        --source  JSON of up to \(SquadSource.sizeLimit / 1_000_000) MB (the default is a made-up squad)
        --search  part of a name, in any case, with or without accents
        --filter  all, goalkeepers, defenders, midfielders, forwards or academy
        """

    private var source: SquadSource = .sample
    private var query: SquadQuery = SquadQuery()

    package init() {}

    package init(_ arguments: inout Arguments) throws(UsageError) {
        source =
            try arguments.value("--source", expected: "a file or a URL") { $0.isEmpty ? nil : SquadSource($0) }
            ?? source
        query.search = try arguments.text("--search") ?? query.search
        query.filter = try arguments.choice("--filter") ?? query.filter
        query.sort = try arguments.choice("--sort") ?? query.sort
    }

    @MainActor
    package func makeViewModel(scheduler: AnyScheduler = .main) -> SquadViewModel {
        SquadViewModel(source: source, query: query, scheduler: scheduler)
    }
}
