import Foundation

struct Trail: Codable, Hashable {
    let name: String
    let metres: Int
    let duration: TimeInterval

    static var bundled: [Trail] {
        let url = Bundle.main.url(forResource: "trails", withExtension: "json")!
        return try! JSONDecoder().decode([Trail].self, from: Data(contentsOf: url))
    }
}
