"""State, caches and widgets: with app.py and pages/, the only Streamlit code."""
