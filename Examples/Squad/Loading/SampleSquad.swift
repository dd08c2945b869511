/// A made-up squad, compiled in so that the app needs neither a file nor a network.
enum SampleSquad {
    // Number, name, position, country, birth date, height, weight, matches, goals, academy.
    private typealias Entry = (Int, String, String, String, String, Double, Double, Int, Int, Bool)

    private static let entries: [Entry] = [
        (1, "Søren Vestermark", "Goalkeeper", "Denmark", "14/03/1994", 193, 88, 212, 0, false),
        (30, "Idris Okonwale", "Goalkeeper", "Nigeria", "22/11/2001", 190, 84, 31, 0, false),
        (16, "Théo Marchenoir", "Goalkeeper", "France", "17/06/2006", 188, 79, 2, 0, true),
        (4, "Bruno Valadeiro", "Central defender", "Portugal", "29/01/1992", 187, 83, 268, 19, false),
        (5, "Łukasz Brzeziak", "Central defender", "Poland", "18/09/1997", 191, 86, 124, 7, false),
        (2, "Callum Thorsby", "Right-back", "Scotland", "25/04/1999", 179, 73, 141, 4, true),
        (3, "Yusuf Çelikdağ", "Left-back", "Türkiye", "13/12/1998", 176, 71, 97, 3, false),
        (24, "Mamadou Sarréba", "Central defender", "Senegal", "30/07/2004", 189, 81, 22, 1, true),
        (22, "Haruki Morisato", "Right-back", "Japan", "19/02/2000", 174, 68, 58, 2, false),
        (15, "Niall O’Drennan", "Defender", "Ireland", "21/10/1995", 184, 80, 109, 5, false),
        (27, "Jonas Grünbach", "Left-back", "Germany", "16/05/2005", 181, 74, 9, 0, true),
        (6, "Xavi Puigdoller", "Defensive midfielder", "Spain", "27/08/1993", 178, 72, 301, 14, true),
        (10, "Ángel Quiroval", "Attacking midfielder", "Argentina", "15/01/1996", 172, 67, 187, 52, false),
        (8, "Édouard Lavergnat", "Midfielder", "France", "23/03/2000", 182, 75, 133, 17, true),
        (14, "Kwabena Ofosuah", "Defensive midfielder", "Ghana", "28/06/1998", 185, 79, 76, 3, false),
        (18, "Matěj Dvořanský", "Midfielder", "Czechia", "20/09/2002", 180, 73, 44, 6, false),
        (20, "Rayan El Mansari", "Attacking midfielder", "Morocco", "26/12/2003", 175, 66, 37, 9, true),
        (23, "Seo Jun-hwan", "Midfielder", "South Korea", "14/07/1999", 177, 70, 81, 11, false),
        (28, "Luca Ferrandelli", "Midfielder", "Italy", "31/05/2006", 173, 64, 5, 1, true),
        (9, "João Guimarelo", "Striker", "Brazil", "24/02/1995", 186, 82, 176, 104, false),
        (7, "Zoran Petrašević", "Forward", "Croatia", "17/11/1997", 181, 76, 118, 41, false),
        (11, "Iñaki Etxebarren", "Forward", "Spain", "13/04/2001", 176, 69, 92, 28, true),
        (19, "Émile N’Dongala", "Striker", "Belgium", "22/08/2004", 184, 78, 26, 10, true),
        (17, "Diego Montañel", "Forward", "Uruguay", "19/10/1999", 170, 65, 63, 18, false),
    ]

    static var players: [Player] {
        entries.enumerated().map { index, entry in
            let (number, name, title, country, birthDate, height, weight, matches, goals, isFromAcademy) = entry
            let position = Position(title)
            return Player(
                id: Player.ID(given: String(index + 1)), name: name, number: number, position: position,
                country: country, birthDate: birthDate, height: height, weight: weight, matches: matches, goals: goals,
                isFromAcademy: isFromAcademy, imageAddress: Portrait(seed: index, line: position.line).dataURL)
        }
    }
}
