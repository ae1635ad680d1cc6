#include "widgets/hosts/FolderModel.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/logs/LogNames.h"
#include "widgets/theme/Theme.h"

#include <QDateTime>

namespace trainscope {

namespace {

enum class Group { Log, Folder, File, Hidden };

Group groupOf(const FileInfo &file)
{
    if (file.name.startsWith(u'.'))
        return Group::Hidden;
    return file.type == FileInfo::Type::Folder ? Group::Folder : looksLikeLog(file.name) ? Group::Log : Group::File;
}

} // namespace

void FolderModel::setListing(Listing listing)
{
    beginResetModel();
    m_listing = std::move(listing);
    endResetModel();
    sort(m_sortColumn, m_sortOrder);
}

int FolderModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_listing.entries.size());
}

int FolderModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FolderModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const FileInfo &file = entry(index.row());
    const bool isFolder = file.type == FileInfo::Type::Folder;
    if (role == Qt::DecorationRole && index.column() == Name) {
        static const QIcon icons[] = {theme::icon("chart", &theme::Colors::accent), theme::icon("folder"),
                                      theme::icon("file")};
        return icons[isFolder ? 1 : groupOf(file) == Group::Log ? 0 : 2];
    }
    if (role == Qt::ForegroundRole && (index.column() != Name || groupOf(file) == Group::Hidden))
        return theme::colors().muted;
    if (role == Qt::TextAlignmentRole && index.column() != Name)
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    if (role != Qt::DisplayRole)
        return {};
    if (index.column() == Size)
        return isFolder ? QString() : formatBytes(file.size);
    if (index.column() == Name)
        return printable(file.name);
    // A bucket's folders have no time.
    return file.modified > 0 ? QDateTime::fromSecsSinceEpoch(file.modified).toString("yyyy-MM-dd hh:mm") : QString();
}

QVariant FolderModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
        return QVariant::fromValue((section == Name ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Name"), tr("Size"), tr("Modified")}.value(section);
}

void FolderModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;

    const auto precedes = [&](const FileInfo &a, const FileInfo &b) {
        return column == Size       ? a.size < b.size
               : column == Modified ? a.modified < b.modified
                                    : naturalLess(a.name, b.name);
    };

    beginResetModel();
    std::map<Group, std::vector<FileInfo>> groups;
    for (FileInfo &file : std::exchange(m_listing.entries, {}))
        groups[groupOf(file)].push_back(std::move(file));
    for (auto &[group, files] : groups) {
        std::ranges::sort(files, precedes);
        if (order == Qt::DescendingOrder)
            std::ranges::reverse(files);
        std::ranges::move(files, std::back_inserter(m_listing.entries));
    }
    endResetModel();
}

} // namespace trainscope
