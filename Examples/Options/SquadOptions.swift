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
        if let text = try arguments.text("--source") {
            // The text is not repeated in the message, since an address may hold a key.
            guard let source = SquadSource(text) else {
                throw UsageError("--source must be a file, or an http:// or https:// URL.")
            }
            self.source = source
        }
        query.search = try arguments.text("--search") ?? query.search
        query.filter = try arguments.choice("--filter") ?? query.filter
        query.sort = try arguments.choice("--sort") ?? query.sort
    }

    @MainActor
    package func makeViewModel(scheduler: AnyScheduler = .main) -> SquadViewModel {
        SquadViewModel(source: source, query: query, scheduler: scheduler)
    }
}
