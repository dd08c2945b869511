import ShowcaseSquad
import ShowcaseSupport

enum SquadOptions {
    static let help: String = """
        squad [--source FILE|URL] [--search TEXT] [--filter NAME] [--sort file|name|number]
        A football squad.
        --source  JSON of up to \(SquadSource.sizeLimit / 1_000_000) MB (the default is a made-up squad)
        --search  part of a name, in any case, with or without accents
        --filter  all, goalkeepers, defenders, midfielders, forwards or academy
        """

    static func read(_ arguments: inout Arguments) throws -> Maker<SquadViewModel> {
        // The text is not repeated in the message, since an address may hold a key.
        guard let source = try arguments.text("--source").map(SquadSource.init) ?? .sample else {
            throw Problem("--source must be a file, or an http:// or https:// URL.")
        }
        let query = try SquadQuery(
            search: arguments.text("--search") ?? "", filter: arguments.choice("--filter") ?? .all,
            sort: arguments.choice("--sort") ?? .file)
        return { SquadViewModel(source: source, query: query) }
    }
}
