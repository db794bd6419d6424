"""Is another method better? Do the paper's results hold?"""

from cautious.ui import navigation, state, widgets
from cautious.ui.compare import one_set, several, stored

navigation.require_app()
analysis = state.analysis()

title = widgets.section(
    "compare", "This data set", "Several data sets", "The paper's results", "Past the paper"
)
if title == "This data set":
    one_set.show(analysis)
elif title == "Several data sets":
    several.show(analysis)
elif title == "The paper's results":
    stored.paper()
else:
    stored.strong()
