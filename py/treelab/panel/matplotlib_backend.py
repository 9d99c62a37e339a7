"""The backend that matplotlib has in the Python panel, where `plt.show()` displays the figures."""

from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas

from treelab.panel.images import show_figures as show

__all__ = ["FigureCanvas", "show"]
