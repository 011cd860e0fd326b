"""Steps as they would be written on the blackboard. What is written always adds up."""
