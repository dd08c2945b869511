import Foundation

final class RankingViewModel: ObservableObject {
    @Published private(set) var longest: Trail?

    func rank(_ trails: [Trail]) { longest = trails.max() }
}
