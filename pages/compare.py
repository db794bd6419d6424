"""Is another method better? Do the paper's results hold?"""

from cautious.ui import navigation, state, widgets
from cautious.ui.compare import comparison_views

navigation.require_app()
analysis = state.analysis()

title = widgets.section(
    "compare", "This data set", "Several data sets", "The paper's results", "Past the paper"
)
if title == "This data set":
    comparison_views.on_loaded_data(analysis)
elif title == "Several data sets":
    comparison_views.across_data_sets(analysis)
elif title == "The paper's results":
    comparison_views.stored_paper()
else:
    comparison_views.stored_strong()
