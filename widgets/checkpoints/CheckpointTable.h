#pragma once

#include "core/checkpoints/RatedCheckpoint.h"
#include "widgets/common/TextTable.h"

namespace trainscope {

class CheckpointFetcher;
class Run;
class TransferQueue;

/// A row for each checkpoint, with its metrics and whether it is on this computer. The newest is first until a heading
/// is clicked.
class CheckpointTable : public TextTable
{
    Q_OBJECT

public:
    enum Column { Name, Mark, Epoch, Step, Loss, Score, Size, Age, State };

    CheckpointTable();

    /// The keys of its rows are the checkpoints' paths.
    void show(const Run &run, QList<RatedCheckpoint> checkpoints, const CheckpointFetcher &fetcher,
              const TransferQueue &queue);

signals:
    void orderChanged();

private:
    void sort(QList<RatedCheckpoint> &checkpoints) const;
    static Cell stateCell(const Checkpoint &checkpoint, const CheckpointFetcher &fetcher, const TransferQueue &queue);
};

} // namespace trainscope
