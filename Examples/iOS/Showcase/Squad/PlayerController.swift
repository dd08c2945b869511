import RunnelUIKit
import ShowcaseSquad
import UIKit

final class PlayerController: ColumnController {
    private let player: Player
    private let table: UITableView = UITableView.make()
    private lazy var details: ListBinding<Player.Detail> = ListBinding<Player.Detail>(table) {
        table, indexPath, detail in
        table.cell(at: indexPath, text: detail.label, detail: detail.value)
    }

    init(player: Player) {
        self.player = player
        super.init()
    }

    override func viewDidLoad() {
        super.viewDidLoad()
        title = player.name
        let picture = UIImageView()
        picture.contentMode = .scaleAspectFit
        picture.heightAnchor.constraint(equalToConstant: 96).isActive = true
        table.allowsSelection = false
        stack(picture, table)

        Just(player.details).bind(to: details.rows).store(in: bag)
        Just(player).loadLatest { await $0.picture() ?? Data() }
            .map { $0.value.flatMap { UIImage(data: $0) } ?? UIImage(systemName: "person.crop.circle") }
            .bind(to: picture.runnel.image)
            .store(in: bag)
    }
}
