#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;
class QToolButton;

namespace trainscope {

class Run;

/// One figure, with what it is and where it comes from.
struct Tile
{
    QString title;
    QString value;
    QString note;
    bool needsBatchSize = false;

    /// Loss, accuracy, throughput and time left.
    static QList<Tile> of(const Run &run);
};

/// The row of tiles above the charts.
class Tiles : public QWidget
{
    Q_OBJECT

public:
    explicit Tiles(QWidget *parent = nullptr);

    void show(const Run &run);
    /// The note then stands beside the value.
    void setCompact(bool isCompact);

signals:
    void batchSizeRequested();

private:
    struct Labels
    {
        QLabel *title;
        QLabel *value;
        QLabel *note;
        QToolButton *setBatchSize;
        QBoxLayout *figures;
    };

    void arrange();

    QList<Labels> m_tiles;
    bool m_isCompact = false;
};

} // namespace trainscope
