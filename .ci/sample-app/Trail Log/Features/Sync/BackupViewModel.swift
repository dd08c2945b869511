import Foundation
import Telemetry

final class BackupViewModel: ObservableObject {
    let sync = SyncViewModel()

    func backUp() async {
        Telemetry.log("backup")
        await sync.sync(Trail.bundled)
    }
}
