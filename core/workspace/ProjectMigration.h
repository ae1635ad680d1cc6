#pragma once

namespace trainscope {

struct WorkspaceFile;

inline constexpr int FirstVersionWithProjects = 4;

/// For a workspace of an earlier format. Each project gets the pinned charts, the grouping and the baseline that held
/// for all runs. A group that was made by hand stays in one project.
void sortIntoProjects(WorkspaceFile &file);

} // namespace trainscope
