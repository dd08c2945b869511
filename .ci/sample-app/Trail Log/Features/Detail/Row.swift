struct DetailRow: Equatable {
    let title: String
    let value: String
}
