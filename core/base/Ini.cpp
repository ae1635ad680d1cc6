#include "core/base/Ini.h"

#include "core/base/Encoding.h"
#include "core/base/Files.h"
#include "core/base/Text.h"

namespace trainscope {

Result<IniSections> readIni(const QString &path)
{
    constexpr qint64 MaxBytes = 16 << 20;
    const Result<QByteArray> bytes = readSmallFile(path, MaxBytes);
    TRY(bytes);
    IniSections sections;
    QString section;
    for (const QString &whole : decodeFile(viewOf(*bytes)).split(u'\n')) {
        const QString line = whole.trimmed();
        if (line.startsWith(u'[') && line.endsWith(u']'))
            section = line.sliced(1).chopped(1).trimmed();
        else if (line.contains(u'='))
            sections[section].insert(line.section(u'=', 0, 0).trimmed(), line.section(u'=', 1).trimmed());
    }
    return sections;
}

} // namespace trainscope
